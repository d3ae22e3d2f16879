// GitHub's artifact service, as far as `@actions/artifact` needs it for an upload.
import { createHash, randomUUID } from 'node:crypto'
import { strFromU8, unzipSync } from 'fflate'
import { parseObject, type Reply, type ServiceRequest, type StandIn } from './stand-in.js'

export interface Artifact {
  name: string
  retentionDays?: number
  zip: Buffer
  /** The text of each file in the zip, by its path. */
  files: Record<string, string>
}

export type ArtifactFault = 'fail' | 'hang'

interface Upload {
  retentionDays?: number
  blocks: Map<string, Buffer>
  zip: Buffer
}

/** The client reads the ids of the run and the job from this token, and does not verify it. */
export function runtimeToken(): string {
  const claims = { scp: `Actions.Results:${randomUUID()}:${randomUUID()}` }
  const parts = [JSON.stringify({ alg: 'none' }), JSON.stringify(claims), randomUUID()]
  return parts.map((part) => Buffer.from(part).toString('base64url')).join('.')
}

const failure = (status: number, msg: string): Reply => ({ status, body: { msg } })

/** Finished uploads are added to `artifacts`. */
export function artifactStandIn(artifacts: Artifact[], token: string, fault?: ArtifactFault): StandIn {
  const uploads = new Map<string, Upload>()

  function create(name: string, expiresAt: unknown, origin: string): Reply {
    if (uploads.has(name)) return failure(409, 'an artifact with this name already exists on the workflow run')
    const days = typeof expiresAt === 'string' ? (Date.parse(expiresAt) - Date.now()) / 86_400_000 : undefined
    uploads.set(name, { retentionDays: days && Math.round(days), blocks: new Map(), zip: Buffer.alloc(0) })
    const signed_upload_url = `${origin}/account/container/${Buffer.from(name).toString('hex')}?sig=${randomUUID()}`
    return { status: 200, body: { ok: true, signed_upload_url } }
  }

  function put({ pathname, searchParams }: URL, bytes: Buffer): Reply {
    const upload = uploads.get(Buffer.from(pathname.split('/')[3] ?? '', 'hex').toString())
    if (!upload) return { status: 404 }
    if (searchParams.get('comp') === 'block') upload.blocks.set(searchParams.get('blockid') ?? '', bytes)
    else {
      const ids = [...bytes.toString().matchAll(/<Latest>(.*?)<\/Latest>/g)]
      upload.zip = Buffer.concat(ids.flatMap(([, id = '']) => upload.blocks.get(id) ?? []))
    }
    return { status: 201 }
  }

  function finalize(name: string, hash: unknown): Reply {
    const { zip, retentionDays } = uploads.get(name) ?? {}
    if (!zip || hash !== `sha256:${createHash('sha256').update(zip).digest('hex')}`) return failure(400, 'wrong hash')
    const files = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)] as const)
    artifacts.push({ name, retentionDays, zip, files: Object.fromEntries(files) })
    return { status: 200, body: { ok: true, artifact_id: String(artifacts.length) } }
  }

  function answer(request: ServiceRequest, bytes: Buffer): Reply | Promise<Reply> {
    if (fault === 'hang') return new Promise(() => {})
    if (fault === 'fail') return failure(403, 'insufficient usage to create artifact')
    const url = new URL(request.url)
    if (request.method === 'PUT') return put(url, bytes)
    if (request.headers.authorization !== `Bearer ${token}`) return failure(401, 'invalid token')
    const { name, expires_at, hash } = parseObject(request.body) ?? {}
    if (typeof name !== 'string') return failure(400, 'name is required')
    if (request.operation === 'CreateArtifact') return create(name, expires_at, url.origin)
    return request.operation === 'FinalizeArtifact' ? finalize(name, hash) : failure(404, 'no such method')
  }

  return {
    name: 'artifacts',
    operation: ({ pathname, searchParams }) => searchParams.get('comp') ?? pathname.replace(/.*\//, ''),
    answer,
  }
}
