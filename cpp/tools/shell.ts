import { spawnSync } from "node:child_process";

/** Ends the script with one line that says what to do. */
export function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a program with its output shown, and ends the script if it fails. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = process.env): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env });
  if (error) stop(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}
