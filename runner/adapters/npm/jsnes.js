// jsnes, whose CPU is the NES's 2A03. Its two bus methods are replaced, which leaves out the
// console's memory map.
import * as jsnes from 'jsnes';

import { Bus, serve } from './serve.js';

const bus = new Bus();
const { NES } = /** @type {any} */ (jsnes); // its types leave out the CPU
const { cpu } = new NES({ emulateSound: false });
cpu.read = bus.read.bind(bus);
cpu.write = bus.write.bind(bus);
cpu.cycles = 1000; // those methods count them; at 0, SHA and its kin would think that a DMA just ended

await serve('jsnes', { level: 'bus', profile: '2a03' }, bus, ({ pc, s, a, x, y, p }) => {
  Object.assign(cpu, { REG_PC: pc, REG_SP: s, REG_ACC: a, REG_X: x, REG_Y: y });
  cpu.setStatus(p);
  try {
    cpu.emulate();
  } catch (error) {
    if (String(error).includes('invalid opcode')) return undefined;
    throw error;
  }
  const { REG_PC, REG_SP, REG_ACC, REG_X, REG_Y } = cpu;
  return { pc: REG_PC, s: REG_SP, a: REG_ACC, x: REG_X, y: REG_Y, p: cpu.getStatus() };
});
