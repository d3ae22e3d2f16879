export interface SetAside {
  root: string
}
