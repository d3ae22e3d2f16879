// Needs root and a mount namespace of its own, which .ci/checks/soak gives it.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, rmSync, statfsSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from '@jest/globals'
import { expectNothingLeft, OWN_CONFIG } from '../faults/leftovers.js'
import { onCleanup, parseLog, prepareJob } from '../support/index.js'

const PAGE = 4096
const company = { linear: { issues: [{ key: 'ENG-1', title: 'Retry payments' }] } }

/** A job with a disk of 2 MB under the runner's temp folder, or under that and the workspace. */
async function jobOnSmallDisk(layout: string, otherFiles = {}) {
  const job = await prepareJob({
    company,
    files: { ...OWN_CONFIG, ...otherFiles },
    git: true,
    inputs: { 'max-calls': 100 },
  })
  const disk = layout === 'its temp folder' ? job.temp : dirname(job.temp)
  const copy = join(job.root, 'copy')
  cpSync(disk, copy, { recursive: true })
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=2m', 'small', disk])
  cpSync(copy, disk, { recursive: true })
  onCleanup(() => {
    execFileSync('umount', ['--lazy', disk])
    mkdirSync(join(job.temp, '_runner_file_commands'), { recursive: true })
  })
  const filler = join(disk, 'filler')
  const fill = (pagesLeft = 0) => writeFileSync(filler, Buffer.alloc((statfsSync(disk).bavail - pagesLeft) * PAGE))
  return { job, fill, free: () => rmSync(filler) }
}

describe.each(['its temp folder', 'its temp folder and workspace'])('a full disk under %s', (layout) => {
  // Each figure lets main get one write further.
  test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 16])('with %d pages free, main fails and says why', async (pagesLeft) => {
    const { job, fill } = await jobOnSmallDisk(layout)
    fill(pagesLeft)
    const { code, annotations } = await job.main()
    if (code === 0) expect(pagesLeft).toBeGreaterThan(8)
    else expect(annotations.at(-1)?.message).toMatch(/ENOSPC|No space left|unable to write|Out of diskspace/i)
    await job.post()
    await expectNothingLeft(job)
  })

  test('during the calls fails none of them, and the uploaded log is whole', async () => {
    const { job, fill, free } = await jobOnSmallDisk(layout)
    await job.main()
    fill()
    for (let call = 0; call < 50; call++) {
      expect((await job.call('linear_get_issue', { id: 'ENG-1' })).text).toMatch(/^# ENG-1/)
    }
    free()
    expect(await job.post()).toMatchObject({ code: 0, annotations: [] })
    const log = parseLog(job.services.artifacts[0]!.files['calls.jsonl']!)
    expect(log).toHaveLength(52)
    expect(log.at(-1)).toMatchObject({ verified: true })
  })

  test('at post does not keep it from stopping the proxy and putting the config back', async () => {
    const { job, fill } = await jobOnSmallDisk(layout)
    await job.main()
    await job.call('linear_get_issue', { id: 'ENG-1' })
    fill()
    const { code, annotations } = await job.post()
    expect(code).toBe(0)
    for (const { message } of annotations) expect(message).toMatch(/ENOSPC/)
    expect(job.services.artifacts.length + annotations.length).toBeGreaterThan(0)
    await expectNothingLeft(job)
  })
})

test('a main that cannot save its state stops the proxy, since post will not know of it', async () => {
  const { job, fill } = await jobOnSmallDisk('its temp folder')
  const stop = job.services.intercept(() => {
    stop()
    const commands = join(job.temp, '_runner_file_commands')
    // Up to the end of its page, so that the next line needs a new one.
    truncateSync(
      join(
        commands,
        readdirSync(commands).find((name) => name.startsWith('github_state'))!,
      ),
      PAGE,
    )
    fill()
  })
  expect((await job.main()).annotations.at(-1)?.message).toMatch(/ENOSPC/)
  await expectNothingLeft(job)
})

test('a folder that was only half copied aside is not put back in place of the whole one', async () => {
  const folder = { '.claude/settings.json/a': 'a', '.claude/settings.json/b': 'b'.repeat(500_000) }
  const { job, fill } = await jobOnSmallDisk('its temp folder', folder)
  fill(80)
  expect((await job.main()).code).toBe(1)
  await job.post()
  expect((await job.run('git status --porcelain')).stdout).toBe('')
})
