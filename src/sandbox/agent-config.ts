import { readdirSync, readlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { AGENT_CONFIG_FILES, configFolders, cursorFiles } from '../action/cursor-config.js'
import type { UseRecord } from '../action/use-record.js'
import { hiddenFolder, type Layer, link, readOnly, replacedFile } from './layer.js'
import type { MountPoints } from './mount-points.js'
import { inspect, isInsideAny, trace } from './paths.js'
import { workFolders } from './work-folders.js'

const CONFIG_SUBFOLDERS = new Set(AGENT_CONFIG_FILES.map(dirname).filter((name) => name !== '.'))
const TOP_LEVEL_FILES = AGENT_CONFIG_FILES.filter((file) => dirname(file) === '.')

/** The rest of a config folder, such as `.cursor/rules`, stays readable. */
function otherEntries(folder: string, subfolder: string): Layer[] {
  return readdirSync(join(folder, subfolder), { withFileTypes: true })
    .filter((entry) => !AGENT_CONFIG_FILES.includes(`${subfolder}/${entry.name}`))
    .map((entry) => {
      const path = join(folder, subfolder, entry.name)
      return entry.isSymbolicLink() ? link(path, readlinkSync(path)) : readOnly(path)
    })
}

/** Cursor's config with `agent-permissions` granted, over whatever the checkout holds now. */
export function agentConfigLayers(use: UseRecord, cwd: string, mountPoints: MountPoints): Layer[] {
  if (use.agent !== 'cursor') return []
  const starts = [use.workingDirectory, cwd].filter((folder) => trace(folder)?.real === folder)
  const folders = new Set(starts.flatMap(configFolders).filter((folder) => isInsideAny(folder, workFolders(use))))
  const files = Object.entries(cursorFiles(use, use.permissions, []))

  return [...folders].flatMap((folder) => {
    const layers = files.map(([file, text]) => replacedFile(join(folder, file), text))
    for (const subfolder of CONFIG_SUBFOLDERS) {
      mountPoints.needFolder(join(folder, subfolder))
      layers.push(hiddenFolder(join(folder, subfolder)), ...otherEntries(folder, subfolder))
    }
    for (const path of TOP_LEVEL_FILES.map((file) => join(folder, file))) {
      if (inspect(path)?.isFile()) layers.push(replacedFile(path))
      else if (inspect(path)) mountPoints.moveAside(path)
    }
    return layers
  })
}
