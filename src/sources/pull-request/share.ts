/**
 * Shares `room` among `needs` in proportion to `weights`. What one does not need goes to the others, so nothing is
 * cut while room is left.
 */
export function share(room: number, needs: number[], weights: number[]): number[] {
  const parts = needs.map((need, at) => ({ need, at, weight: weights[at] ?? 1 }))
  const shares = needs.map(() => 0)
  let roomLeft = room
  let weightLeft = parts.reduce((sum, { weight }) => sum + weight, 0)
  for (const { need, at, weight } of parts.sort((a, b) => a.need / a.weight - b.need / b.weight)) {
    const given = Math.min(need, Math.floor((roomLeft * weight) / weightLeft))
    shares[at] = given
    roomLeft -= given
    weightLeft -= weight
  }
  return shares
}
