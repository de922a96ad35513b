import { checkHazards } from '../support/hazards';

describe('dpp-argument', () => {
  it('reports what is no integer, and masks that lose bits', () => {
    checkHazards(`func.func @f(%a: f32) {
      %0 = amdgpu.dpp %a %a quad_perm([0, 1, 2 : i8, 3 : index]) {row_mask = 0 : i32} : f32
      %1 = amdgpu.dpp %a %a quad_perm([0, 1, 2.0, 3]) : f32 // dpp-argument: quad_perm entry 2.0
      %2 = amdgpu.dpp %a %a row_ror([2 : i32]) : f32 // dpp-argument: row_ror amount
      %3 = amdgpu.dpp %a %a row_shr(unit) : f32 // dpp-argument: row_shr amount
      %4 = amdgpu.dpp %a %a row_mirror {row_mask = 32 : i32} : f32 // dpp-argument: no lane is written
      %5 = amdgpu.dpp %a %a row_mirror {bank_mask = -1 : i32} : f32 // dpp-argument: acts as 15
      return
    }`);
  });
});
