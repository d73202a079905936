// 6502.ts. Its state-machine core makes every access; with the argument "batched", this runs its
// other core, which keeps only the count of cycles.
import batched from '6502.ts/lib/machine/cpu/BatchedAccessCpu.js';
import stateMachine from '6502.ts/lib/machine/cpu/StateMachineCpu.js';

import { Bus, serve } from './serve.js';

const FETCH = 1; // the execution state between two instructions
const isBatched = process.argv[2] === 'batched';
const bus = new Bus();
const cpu = new (isBatched ? batched : stateMachine).default({
  read: (address) => bus.read(address),
  readWord: (address) => bus.read(address) | (bus.read((address + 1) & 0xffff) << 8),
  write: (address, value) => bus.write(address, value),
  peek: (address) => bus.ram.get(address) ?? 0,
  poke: (address, value) => void bus.ram.set(address, value),
});
let invalid = false;
cpu.setInvalidInstructionCallback(() => (invalid = true));
while (cpu.executionState !== FETCH) cpu.cycle();

const name = `6502.ts (${isBatched ? 'batched' : 'state machine'})`;
await serve(name, { level: isBatched ? 'count' : 'bus' }, bus, ({ pc, s, a, x, y, p }) => {
  const { state } = cpu;
  let cycles = 0;
  Object.assign(state, { p: pc, s, a, x, y, flags: p });
  invalid = false;
  do {
    cpu.cycle();
    cycles++;
  } while (cpu.executionState !== FETCH);
  if (invalid) return undefined;
  return { ...state, pc: state.p, p: state.flags, cycles: isBatched ? cycles : undefined };
});
