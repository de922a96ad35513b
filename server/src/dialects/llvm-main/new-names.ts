/** Ops of main whose names would pass for slips for released ones. */
const NEW_OPS: readonly RegExp[] = [
  /^acc\.privatize$/,
  /^amdgpu\.(dot|sparse_wmma|permlane_var)$/,
  /^arith\.subui_extended$/,
  /^gpu\.ballot$/,
  /^nvvm\.ex2$/,
  /^rocdl\.(rsq$|swmmac\.)/,
];

export const isOpOfMain = (name: string): boolean => NEW_OPS.some((names) => names.test(name));
