/** One path of the sandbox's view. A deeper layer lies over a shallower one, and at the same path the later one wins. */
export type Layer = { path: string } & (
  | { kind: 'host'; writable: boolean }
  | { kind: 'device' }
  /** A folder that starts empty and vanishes with the sandbox. */
  | { kind: 'empty'; writable: boolean }
  | { kind: 'file'; text: string }
  | { kind: 'link'; target: string }
  | { kind: 'kernel'; type: string; options: string }
)

export const readOnly = (path: string): Layer => ({ kind: 'host', path, writable: false })
export const hiddenFolder = (path: string): Layer => ({ kind: 'empty', path, writable: false })
export const scratchFolder = (path: string): Layer => ({ kind: 'empty', path, writable: true })
export const replacedFile = (path: string, text = ''): Layer => ({ kind: 'file', path, text })
export const link = (path: string, target: string): Layer => ({ kind: 'link', path, target })
