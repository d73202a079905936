// @sfotty-pie/sfotty, which has the documented opcodes.
import { Sfotty } from '@sfotty-pie/sfotty';

import { Bus, serve } from './serve.js';

const NOP = 0xea;
const bus = new Bus();
let opcode = NOP; // what the next opcode fetch reads
let fetchedFrom = -1;

// The core ends an instruction by fetching the next one, which is no part of the case.
const cpu = new Sfotty({
  read(address, isOpcodeFetch) {
    if (!isOpcodeFetch) return bus.read(address);
    fetchedFrom = address;
    return opcode;
  },
  write: (address, value) => bus.write(address, value),
});
cpu.resetPending = false;

function runToFetch() {
  for (fetchedFrom = -1; fetchedFrom < 0; ) cpu.run();
}

await serve('sfotty', { level: 'bus' }, bus, ({ pc, s, a, x, y, p }) => {
  if (!cpu['opcodes'][bus.ram.get(pc) ?? 0]) return undefined;
  Object.assign(cpu, { PC: pc, S: s, A: a, X: x, Y: y });
  cpu.setP(p);
  opcode = bus.read(pc);
  cpu['decode']();
  opcode = NOP;
  runToFetch();
  return { pc: fetchedFrom, s: cpu.S, a: cpu.A, x: cpu.X, y: cpu.Y, p: cpu.getP() };
});
