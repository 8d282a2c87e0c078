/**
 * Writes a compilation database with one command for a source file, and prints that command's object file.
 * Usage: node tools/compile_command.mjs BUILD_FOLDER SOURCE DATABASE_FOLDER
 */
import fs from "node:fs";
import path from "node:path";

const [build, source, database] = process.argv.slice(2);
/** @type {{file: string, directory: string, output: string}[]} */
const commands = JSON.parse(fs.readFileSync(path.join(build, "compile_commands.json"), "utf8"));
const command = commands.find(({ file }) => file.endsWith(`/${source}`));
if (!command) throw new Error(`no target of ${build} compiles ${source}`);
fs.mkdirSync(database, { recursive: true });
fs.writeFileSync(path.join(database, "compile_commands.json"), JSON.stringify([command]));
console.log(path.resolve(command.directory, command.output));
