/** The chips that LLVM's GPU back ends know, as a target attribute names them. */
export interface Chip {
  readonly name: string;
  /** The dialect whose `target` attribute takes it. */
  readonly dialect: 'rocdl' | 'nvvm';
}

const AMD = `gfx600 gfx601 gfx602 gfx700 gfx701 gfx702 gfx703 gfx704 gfx705 gfx801 gfx802 gfx803 gfx805 gfx810
  gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90a gfx90c gfx942 gfx950
  gfx1010 gfx1011 gfx1012 gfx1013 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036
  gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx1200 gfx1201 gfx1250 gfx1251
  gfx9-generic gfx9-4-generic gfx10-1-generic gfx10-3-generic gfx11-generic gfx12-generic`;

const NVIDIA = `sm_20 sm_21 sm_30 sm_32 sm_35 sm_37 sm_50 sm_52 sm_53 sm_60 sm_61 sm_62 sm_70 sm_72 sm_75
  sm_80 sm_86 sm_87 sm_88 sm_89 sm_90 sm_90a sm_100 sm_100a sm_100f sm_101 sm_101a sm_101f sm_103 sm_103a sm_103f
  sm_110 sm_110a sm_110f sm_120 sm_120a sm_120f sm_121 sm_121a sm_121f`;

export const CHIPS: readonly Chip[] = [
  ...AMD.split(/\s+/).map((name): Chip => ({ name, dialect: 'rocdl' })),
  ...NVIDIA.split(/\s+/).map((name): Chip => ({ name, dialect: 'nvvm' })),
];
