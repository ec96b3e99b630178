/** A seeded source of numbers from 0 up to 1: the minimal standard generator of Park and Miller. */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
}

/** Nested arrays, with 1 for a wall. */
export function randomWalls(random, rows, cols, share) {
  return Array.from({ length: rows }, () =>
    Array.from({ length: cols }, () => Number(random() < share)),
  );
}

/** The matrix must have one. */
export function openCell(random, matrix) {
  for (;;) {
    const [row, col] = [matrix.length, matrix[0].length].map((side) => Math.floor(random() * side));
    if (matrix[row][col] === 0) return [row, col];
  }
}
