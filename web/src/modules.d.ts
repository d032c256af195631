/** The bytes that the engine downloads before it starts. vite.config.ts adds them up. */
declare const ENGINE_BYTES: number;

declare module "@build/built.json" {
  const built: import("./engine/jobs").Built;
  export default built;
}

declare module "pyodide/pyodide.asm.mjs" {
  type Config = NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>;
  const create: Config["createPyodideModule"];
  export default create;
}
