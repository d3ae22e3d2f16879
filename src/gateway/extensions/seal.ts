import { createRequire, register } from 'node:module'

const REFUSAL = 'An extension cannot load code once it has started. Import it at the top of the module.'

const LOAD_HOOK = `export function load(url, context, next) {
  if (url.startsWith('node:')) return next(url, context)
  throw new Error(${JSON.stringify(REFUSAL)})
}`

/** From here on `import()` and `require` give only what is already loaded, or Node's own: an agent may write the rest. */
export function sealModules(): void {
  register(`data:text/javascript,${encodeURIComponent(LOAD_HOOK)}`)
  const loaders = createRequire(process.execPath).extensions
  for (const suffix of Object.keys(loaders)) {
    loaders[suffix] = () => {
      throw new Error(REFUSAL)
    }
  }
}
