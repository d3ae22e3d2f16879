import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { type Layer, replacedFile } from './layer.js'
import { ancestors, inspect } from './paths.js'

/** A set of layers, by path. */
export class View {
  readonly layers: Map<string, Layer>

  constructor(layers: Layer[]) {
    this.layers = new Map(layers.map((layer) => [layer.path, layer]))
  }

  /** The nearest layer above a path. */
  above(path: string): Layer | undefined {
    return this.layers.get(ancestors(path).find((folder) => this.layers.has(folder)) ?? '')
  }

  /** The layer through which the machine's own file at this path shows, if it does. */
  showing(path: string): (Layer & { kind: 'host' }) | undefined {
    const layer = this.layers.get(path) ?? this.above(path)
    return layer?.kind === 'host' ? layer : undefined
  }

  coverIfShown(file: string): void {
    if (this.showing(file)) this.layers.set(file, replacedFile(file))
  }
}

/** The machine's mount points, with their options. */
function hostMounts(): Map<string, string[]> {
  const unescape = (field: string): string =>
    field.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)))
  const rows = readFileSync('/proc/self/mountinfo', 'utf8').trimEnd().split('\n')
  return new Map(rows.map((row) => row.split(' ')).map((row) => [unescape(row[4] ?? ''), (row[5] ?? '').split(',')]))
}

function fstabLine(...fields: string[]): string {
  const escape = (char: string): string => `\\${char.charCodeAt(0).toString(8).padStart(3, '0')}`
  return `${fields.map((field) => field.replace(/[\t-\r \\]/g, escape)).join(' ')} 0 0\n`
}

function isFolder({ kind, path }: Layer): boolean {
  return kind === 'empty' || kind === 'kernel' || (kind === 'host' && inspect(path)?.isDirectory() === true)
}

/** Adds the mounts that the listed layers imply, and drops those that would change nothing. */
function complete(view: View, mountPoints: string[]): Layer[] {
  for (const layer of [...view.layers.values()]) {
    const parent = view.above(layer.path)
    if (parent?.kind !== 'host') continue
    const isShownAlready = layer.kind === 'link' || (layer.kind === 'host' && !layer.writable && !parent.writable)
    if (isShownAlready) view.layers.delete(layer.path)
  }
  const remount = (path: string): void => {
    const shown = view.showing(path)
    if (shown) view.layers.set(path, { ...shown, path })
  }
  // A mount point cannot be renamed. Otherwise a protected path could be moved away with its parent and made anew.
  for (const { path } of [...view.layers.values()]) {
    for (const folder of ancestors(path)) if (view.showing(folder)?.writable) remount(folder)
  }
  // A read-only bind mount leaves the mounts below it writable.
  for (const path of mountPoints.filter((path) => view.showing(path) && inspect(path))) {
    if (inspect(path)?.isSocket()) view.coverIfShown(path)
    else remount(path)
  }
  return [...view.layers.values()].sort((a, b) => a.path.length - b.path.length)
}

/**
 * Writes into `launch` what the init script needs to build the view: `skeleton`, the content of the sandbox's own
 * folders and files, and two mount tables.
 */
export function writeMounts(view: View, launch: string): void {
  const mounts = hostMounts()
  const layers = complete(view, [...mounts.keys()])
  const numbers = new Map(layers.map((layer, number) => [layer, String(number)]))
  const backing = (area: string, layer: Layer): string => join(launch, area, numbers.get(layer) ?? '')
  const tables = { outer: '', inner: '' }
  for (const folder of ['skeleton', 'store', 'root']) mkdirSync(join(launch, folder))

  for (const layer of layers) {
    const { path } = layer
    const parent = view.above(path)
    const target = join(launch, 'root', path)
    const access = 'writable' in layer && layer.writable ? 'nosuid' : 'ro,nosuid'

    if (parent?.kind === 'empty') {
      const place = join(backing('skeleton', parent), relative(parent.path, path))
      mkdirSync(dirname(place), { recursive: true })
      if (layer.kind === 'link') symlinkSync(layer.target, place)
      else if (isFolder(layer)) mkdirSync(place)
      else writeFileSync(place, '')
    }

    if (layer.kind === 'kernel') tables.outer += fstabLine(layer.type, target, layer.type, layer.options)
    if (layer.kind === 'empty' || layer.kind === 'file') {
      if (layer.kind === 'empty') mkdirSync(backing('skeleton', layer))
      else writeFileSync(backing('skeleton', layer), layer.text)
      tables.outer += fstabLine(backing('store', layer), target, 'none', `bind,${access},nodev`)
    }
    if (layer.kind === 'host' || layer.kind === 'device') {
      // A user namespace may not clear the flags that a mount came with.
      const inherited = mounts.get([path, ...ancestors(path)].find((point) => mounts.has(point)) ?? '') ?? []
      const kept = inherited.filter((option) => option === 'ro' || option === 'noexec')
      const options = ['rbind', access, ...(layer.kind === 'host' ? ['nodev'] : []), ...kept].join(',')
      // Another sandbox may be changing the workspace. Once the machine's root is gone, no link can lead out to it.
      if (parent?.kind === 'host' && !mounts.has(path)) tables.inner += fstabLine(path, path, 'none', options)
      else tables.outer += fstabLine(path, target, 'none', options)
    }
  }
  for (const [name, table] of Object.entries(tables)) writeFileSync(join(launch, `${name}.fstab`), table)
}
