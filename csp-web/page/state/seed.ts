export function anySeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
