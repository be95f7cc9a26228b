import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import workerd from 'workerd';

const APP = join(import.meta.dirname, 'app.ts');

/** Resolves once the child has printed its port. */
async function serving(child, output, pattern) {
  const exited = once(child, 'exit');
  const [printed] = await Promise.race([once(output, 'data'), exited]);
  const port = pattern.exec(printed)?.[1];
  const stop = async () => child.kill('SIGKILL') && (await exited);
  if (port) return { url: `http://127.0.0.1:${port}`, stop };
  await stop();
  throw new Error(`The server did not start: ${printed}`);
}

/** Each starts the app, with `folder` for its files. */
export const RUNTIMES = {
  Bun(folder, modelUrl) {
    const [bun] = globSync('node_modules/@oven/*/bin/bun');
    const child = spawn(resolve(bun), ['--no-install', '--conditions=evenkeel-source', APP], {
      env: { MODEL_URL: modelUrl, DATA: folder, HOME: folder, DO_NOT_TRACK: '1' },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    return serving(child, child.stdout, /127\.0\.0\.1:(\d+)/);
  },

  async workerd(folder, modelUrl) {
    // As Wrangler bundles a Worker.
    await build({
      entryPoints: [APP],
      outfile: join(folder, 'app.js'),
      bundle: true,
      format: 'esm',
      conditions: ['evenkeel-source', 'workerd', 'worker', 'browser'],
      external: ['node:*'],
    });
    const config = `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [
          (name = "app", worker = (
            modules = [(name = "app.js", esModule = embed "app.js")],
            compatibilityDate = "2026-03-17",
            compatibilityFlags = ["nodejs_compat"],
            bindings = [(name = "MODEL_URL", text = "${modelUrl}"), (name = "DATA", text = "/tmp")],
          )),
          (name = "internet", network = (allow = ["127.0.0.1/32"])),
        ],
        sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "app")],
      );`;
    writeFileSync(join(folder, 'config.capnp'), config);
    const child = spawn(workerd.default ?? workerd, ['serve', 'config.capnp', '--control-fd=3'], {
      cwd: folder,
      env: {},
      stdio: ['ignore', 'inherit', 'inherit', 'pipe'],
    });
    return serving(child, child.stdio[3], /"port":(\d+)/);
  },
};
