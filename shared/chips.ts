/** The request for the chips that `mlirGpu.target` takes. It has no parameters and gives `ChipChoice[]`. */
export const CHIPS_REQUEST = 'mlirGpu/chips';

export interface ChipChoice {
  readonly name: string;
  readonly vendor: string;
}
