/** Python, with the package's wheel and the bridge in it. This runs in the worker. */

import oddsUrl from "@build/baccarat_odds.zip?url";
import chardetUrl from "@build/chardet.zip?url";
import xmlUrl from "@build/et_xmlfile.zip?url";
import openpyxlUrl from "@build/openpyxl.zip?url";
import tabulateUrl from "@build/tabulate.zip?url";
import { loadPyodide, type Lockfile, type PyodideAPI } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import stdlibUrl from "pyodide/python_stdlib.zip?url";
import { download } from "./download";
import type { Reply, Request } from "./jobs";

const BRIDGE = import.meta.glob<string>("./*.py", {
  base: "../../python/bridge",
  query: "?raw",
  import: "default",
  eager: true,
});

interface Bridge {
  ask(job: string, json: string, ...file: unknown[]): string;
}

export async function startPython(onProgress: (share: number) => void) {
  let loaded = 0;
  const get = (url: string) =>
    download(url, (bytes) => onProgress((loaded += bytes) / ENGINE_BYTES));
  const [wasm, stdlib, ...wheels] = await Promise.all([
    get(wasmUrl),
    get(stdlibUrl),
    get(oddsUrl),
    get(tabulateUrl),
  ]);
  if (loaded !== ENGINE_BYTES) throw new Error("its files arrived damaged");

  const python = await startFrom(wasm, stdlib);
  await unpack(python, wheels);
  python.FS.mkdir("bridge");
  for (const [name, text] of Object.entries(BRIDGE)) python.FS.writeFile(`bridge/${name}`, text);
  const bridge = python.pyimport("bridge") as Bridge;
  python.pyimport("bridge.prices");

  return async function ask({ job, json, file }: Request): Promise<Reply> {
    if (!file) return JSON.parse(bridge.ask(job, json)) as Reply;
    let bytes;
    try {
      bytes = await readFile(python, file);
    } catch (error) {
      const message = `The file could not be read (${String(error)}). Choose it again.`;
      return { problem: { field: "file", message } };
    }
    const content = python.toPy(bytes) as { destroy(): void };
    try {
      return JSON.parse(bridge.ask(job, json, content)) as Reply;
    } finally {
      content.destroy();
    }
  };
}

/**
 * Pyodide fetches its two large files itself, with no progress, and waits for ever if that fails.
 * So it is handed the copies that are already here.
 */
async function startFrom(wasm: Blob, stdlib: Blob): Promise<PyodideAPI> {
  await WebAssembly.compile(await wasm.arrayBuffer());
  const networkFetch = self.fetch.bind(self);
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = (url) =>
    Promise.resolve(
      (url as URL).pathname.endsWith(".wasm")
        ? new Response(wasm, { headers })
        : new Response(stdlib),
    );
  try {
    const lockFileContents = { info, packages: {} } as Lockfile;
    return await loadPyodide({ createPyodideModule, lockFileContents, packageBaseUrl: "./" });
  } finally {
    self.fetch = networkFetch;
  }
}

async function unpack(python: PyodideAPI, wheels: Blob[]) {
  for (const wheel of wheels) python.unpackArchive(await wheel.arrayBuffer(), "zip");
}

/** A file's bytes. Only a workbook, which is a zip file, needs openpyxl. Only text needs chardet. */
async function readFile(python: PyodideAPI, file: File): Promise<Uint8Array> {
  const isZip = (await file.slice(0, 2).text()) === "PK";
  if (!python.FS.analyzePath(isZip ? "openpyxl" : "chardet").exists) {
    const urls = isZip ? [xmlUrl, openpyxlUrl] : [chardetUrl];
    await unpack(python, await Promise.all(urls.map((url) => download(url))));
    python.runPython("import importlib; importlib.invalidate_caches()");
  }
  return new Uint8Array(await file.arrayBuffer());
}
