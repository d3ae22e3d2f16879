const USAGE = `Usage: context-proxy COMMAND

  serve --token-file FILE [--enable linear,slack] [--log FILE]
      Serve the tools on stdio. FILE is JSON with any of linear, notion, slack, and is deleted at once.
      Also takes --tools and the action's scope and budget inputs as flags, such as --max-calls 100.
  finish [--require-call]
      In a job, after the agent: end its access, put Cursor's config back, and fail where post would.
  review [--json] [--html FILE] PATH...
      Show what the agent read, from call logs, downloaded zips or folders of them.
  demo
      Run a whole job on a built-in sample company.
`

/** Each command is loaded only when it is asked for. */
async function dispatch([command = '', ...args]: string[], actionRoot: string, useFolder?: string): Promise<number> {
  if ([command, ...args].some((word) => word === '--help' || word === '-h') || command === 'help') {
    process.stdout.write(USAGE)
    return 0
  }
  switch (command) {
    case 'serve':
      return (await import('./serve.js')).serve(args)
    case 'finish':
      return (await import('../action/finish.js')).finish(args, useFolder)
    case 'review':
      return (await import('./review.js')).review(args)
    case 'demo':
      return (await import('./demo.js')).demo(actionRoot)
    default:
      throw new Error(`${command ? `There is no command ${JSON.stringify(command)}.` : 'Name a command.'}\n\n${USAGE}`)
  }
}

export async function run(argv: string[], actionRoot: string): Promise<void> {
  // The command that main puts on PATH names its use of the action before the caller's arguments.
  const useFolder = /^--use=(.+)$/s.exec(argv[0] ?? '')?.[1]
  const code = await dispatch(argv.slice(useFolder ? 1 : 0), actionRoot, useFolder).catch((error: Error) => {
    console.error(`Error: ${error.message}`)
    return 2
  })
  process.stdout.write('', () => process.exit(code))
}
