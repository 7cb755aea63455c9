// node run.mjs PYODIDE STDLIB SCRIPT FUNCTION [/NAME=FOLDER]...
// Calls a Python script's function in Pyodide, with some folders mounted.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, stdLibURL, script, name, ...mounts] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);
const python = await loadPyodide({ stdLibURL, env: { PYTHONDONTWRITEBYTECODE: "1" } });
for (const mount of mounts) {
  const [inside, ...outside] = mount.split("=");
  python.mountNodeFS(inside, outside.join("="));
}
try {
  python.runPython(readFileSync(script, "utf8"), { filename: script });
  python.globals.get(name)();
} catch (error) {
  // Node's own report would quote a line of Pyodide that is a megabyte long.
  console.error(error.message);
  process.exitCode = 1;
}
