// Programs of any size.

/** The text of main.cu, or files by name, of which the first is given to the command. */
export type Files = string | Record<string, string>;

export const many = (count: number, part: (i: number) => string, separator = "\n"): string =>
  Array.from({ length: count }, (_, i) => part(i)).join(separator);

export const nest = (count: number, open: string, middle: string, close = ""): string =>
  open.repeat(count) + middle + close.repeat(count);

/** 0.h, 1.h and so on. */
export const headers = (count: number, text: (i: number) => string): Record<string, string> =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}.h`, text(i)]));

/** `x` is a value that the compiler cannot know. */
export const inMain = (body: string, before = ""): string =>
  `${before}\nint main(int x, char **) {\n${body}\nprintf("%d\\n", x);\n}\n`;

export const inKernel = (body: string, before = ""): string => `${before}
__global__ void kernel(int *p) { int x = p[threadIdx.x];\n${body}\np[threadIdx.x] = x; }
int main() { int *p; cudaMalloc(&p, 1 << 20); cudaMemset(p, 0, 1 << 20); kernel<<<1, 32>>>(p); cudaFree(p); }`;

export const inPtx = (body: string, before = ""): Files => ({
  "main.cu":
    'extern "C" __global__ void k(int *); int main() { int *p; cudaMalloc(&p, 4); k<<<1, 1>>>(p); cudaFree(p); }',
  "k.ptx": `.version 8.0\n.target sm_80\n.address_size 64\n${before}
.visible .entry k(.param .u64 out) {
.reg .b32 %x, %r<1000000>; .reg .b64 %a; .reg .pred %p;
ld.param.u64 %a, [out]; mov.u32 %x, %tid.x;\n${body}\nst.global.u32 [%a], %x; ret; }`,
});
