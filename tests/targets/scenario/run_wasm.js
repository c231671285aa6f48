// Runs the scenarios' WebAssembly build: node run_wasm.js MODULE
const fs = require("fs");

function print(address) {
    const bytes = Buffer.from(instance.exports.memory.buffer);
    process.stdout.write(bytes.toString("latin1", address, bytes.indexOf(0, address)));
}

const instance = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[2])), {env: {print}});
process.exitCode = instance.exports.run();
