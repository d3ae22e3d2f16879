import { realpathSync } from 'node:fs'
import { dirname } from 'node:path'

/** The folder that holds `action.yml`, from the running bundle, which is `dist/<entry>/index.js`. */
export function actionRoot(): string {
  return dirname(dirname(dirname(realpathSync(process.argv[1] ?? '.'))))
}
