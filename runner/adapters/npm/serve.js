// The pipe and the test bus, for 6502 cores in JavaScript.

/** @typedef {{pc: number, s: number, a: number, x: number, y: number, p: number}} Registers */

/** Sparse memory and a log of cycles. */
export class Bus {
  /** @type {Map<number, number>} */
  ram = new Map();
  /** @type {[number, number, string][]} */
  cycles = [];

  /** @param {number} address */
  read(address) {
    const value = this.ram.get(address) ?? 0;
    this.cycles.push([address, value, 'read']);
    return value;
  }

  /** @param {number} address @param {number} value */
  write(address, value) {
    this.ram.set(address, value);
    this.cycles.push([address, value, 'write']);
  }
}

/**
 * Greets, and answers requests until the pipe closes.
 * @param {string} name
 * @param {{level: string, profile?: string}} offer
 * @param {Bus} bus
 * @param {(initial: Registers) => Registers & {cycles?: number} | undefined} step
 *   Runs one instruction. Returns nothing for an opcode that the core does not have.
 */
export async function serve(name, offer, bus, step) {
  /** @param {string} line */
  const reply = (line) => {
    const { id, run, initial } = JSON.parse(line);
    bus.ram = new Map(initial.ram);
    bus.cycles = [];
    const after = run.instructions === 1 ? step(initial) : undefined;
    if (!after) return { id, unsupported: true };
    const { pc, s, a, x, y, p, cycles = bus.cycles } = after;
    return { id, final: { pc, s, a, x, y, p, ram: [...bus.ram] }, cycles };
  };

  process.stdout.write(JSON.stringify({ assay: 1, name, units: { mos6502: offer } }) + '\n');
  let rest = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    process.stdout.write(lines.map((line) => JSON.stringify(reply(line)) + '\n').join(''));
  }
}
