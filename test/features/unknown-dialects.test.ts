import assert from 'node:assert/strict';
import { flatten, outline } from '../../server/src/features/structure/outline';
import { analyse } from '../support/check';
import { navigate } from './navigate';

describe('navigation in unknown dialects', () => {
  it('leads from an operand in a header to its definition', () =>
    navigate(`
      tt.func @f(⟦%n⟧: index) {
        fir.do_loop %i = «%n» to «%n» step «%n» {
          omp.parallel num_threads(«%n» : index) {
            my.await «%n» => %i
          }
        }
      }`));

  it('finds the uses of a loop-carried value', () =>
    navigate(`
      util.func @f(%n: index) {
        %r = fir.do_loop %i = %n to %n step %n iter_args(⟦%sum⟧ = %n) -> (index) {
          %next = arith.addi «%sum», %i : index
          fir.result «%sum» : index
        }
      }`));

  it('keeps an argument apart from a later value of its name', () =>
    navigate(`
      func.func @f(%a: i32) {
        omp.target map_entries(%a -> %x : i32) {
          my.use %x
        }
        ⟦%x⟧ = my.make
        my.use «%x»
      }`));

  it('tells a mention among the members of a module from the definition', () =>
    navigate(`
      vm.module @m {
        vm.export «@f»
        vm.func ⟦@f⟧() {
          vm.call «@f»() : () -> ()
        }
        spirv.EntryPoint "GLCompute" «@f»
      }`));

  it('follows nested references, also out of an inner module', () =>
    navigate(`
      hal.executable private @e {
        hal.executable.variant @v target(#my.target) {
          hal.executable.export public ⟦@main⟧ ordinal(0)
        }
      }
      module {
        stream.cmd.dispatch @e::@v::«@main»
      }`));

  it('lists their symbols in the outline, and no mere mention', () => {
    const analysis = analyse(`
      fir.global internal @table : i32
      %buffer = my.buffer {sym_name = "buffer"} : memref<4xf32>
      spirv.module @shaders Logical GLSL450 {
        spirv.func @main() "None" { spirv.Return }
        spirv.ExecutionMode @main "LocalSize", 1, 1, 1
      }
      transform.named_sequence @script() {
        %token = air.herd @herd async { air.channel.put @channel[] }
      }`);
    assert.deepEqual(
      flatten(outline(analysis)).map(({ kind, name }) => `${kind} ${name}`),
      ['global table', 'other buffer', 'module shaders', 'function main', 'function script', 'other herd'],
    );
  });
});
