import { context } from "esbuild";

// Without PORT, the first free port from 8000 is taken.
const server = await context({});
const { port } = await server.serve({
  servedir: "dist",
  host: "127.0.0.1",
  port: Number(process.env.PORT) || undefined,
});
console.log(`Downhill is at http://127.0.0.1:${port}/ (Ctrl+C stops it).`);
