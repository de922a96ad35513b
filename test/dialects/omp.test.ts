import { check } from '../support/check';

const inFunction = (body) => check(`func.func @f(%p: !llvm.ptr, %n: i32, %r: !fir.ref<i32>) {\n${body}\nreturn\n}`, 22);
const LOOP = 'omp.loop_nest (%i) : i32 = (%n) to (%n) inclusive step (%n) {\nomp.yield\n}';

describe('omp', () => {
  it('reads clauses, and types the arguments that they name', () => {
    check(
      `
      omp.private {type = private} @own : i32
      func.func @f(%p: !llvm.ptr, %n: i32) {
        omp.parallel num_threads(%n : i32) proc_bind(spread) private(@own %p -> %mine : !llvm.ptr) {
          arith.addi %mine, %mine : i32 // error: expects different type
          omp.wsloop schedule(guided = %n : i32, monotonic, simd) order(reproducible:concurrent) {
            ${LOOP}
          }
          omp.terminator
        }
        return
      }`,
      22,
    );
  });

  it('names a keyword that a clause lacks', () => {
    inFunction(`omp.parallel proc_bind(far) { // error: invalid clause value: 'far'\nomp.terminator\n}`);
  });

  it('resolves reductions', () => {
    inFunction(
      `omp.teams reduction(@sum %p -> %s : !llvm.ptr) { // error: to point to a reduction declaration\nomp.terminator\n}`,
    );
  });

  it("checks map types, and accepts flang's pointers", () => {
    inFunction(`
      %m = omp.map.info var_ptr(%r : !fir.ref<i32>, i32) map_clauses(tofrom) capture(ByRef) -> !fir.ref<i32>
      omp.target map_entries(%m -> %d : !fir.ref<i32>) {
        omp.terminator
      }
      omp.target_exit_data map_entries(%m : !fir.ref<i32>) // error: from, release and delete map types are permitted`);
  });

  it('demands the composite mark of nested wrappers', () => {
    inFunction(`omp.wsloop { // error: 'omp.composite' attribute missing\nomp.simd {\n${LOOP}\n} {omp.composite}\n}`);
  });

  it('tiles only a rectangular nest', () => {
    const nest = (count, comment) => `
      %outer = omp.new_cli
      %inner = omp.new_cli
      omp.canonical_loop(%outer) %i : i32 in range(%n) {
        omp.canonical_loop(%inner) %j : i32 in range(${count}) {
          omp.terminator
        }
        omp.terminator
      }
      omp.tile <- (%outer, %inner) sizes(%n, %n : i32, i32) ${comment}`;
    inFunction(nest('%n', ''));
    inFunction(nest('%i', '// error: must be rectangular'));
  });

  it('checks atomics and cancellation', () => {
    inFunction(
      'omp.atomic.write %p = %n memory_order(acquire) : !llvm.ptr, i32 // error: must not be acq_rel or acquire',
    );
    inFunction('omp.cancel cancellation_construct_type(loop) // error: Orphaned cancel construct');
  });
});
