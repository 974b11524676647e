// Grids, blocks and warps: between an index in three dimensions and a rank, in which x counts fastest.

export const WARP_SIZE = 32;

export type Dim3 = readonly [number, number, number];

export const volume = ([x, y, z]: Dim3): number => x * y * z;
export const warpCount = (block: Dim3): number => Math.ceil(volume(block) / WARP_SIZE);
export const rankOf = ([x, y, z]: Dim3, size: Dim3): number => x + size[0] * (y + size[1] * z);

export function indexAt(rank: number, [x, y]: Dim3): Dim3 {
  return [rank % x, Math.floor(rank / x) % y, Math.floor(rank / x / y)];
}
