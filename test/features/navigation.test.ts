import { navigate } from './navigate';

const launching = (module, kernel, target) => `
  module attributes {gpu.container_module} {
    gpu.module ${module} { gpu.func ${kernel}() kernel { gpu.return } }
    gpu.module @others { gpu.func @k() kernel { gpu.return } }
    func.func @main(%n: index) {
      gpu.launch_func ${target} blocks in (%n, %n, %n) threads in (%n, %n, %n)
      gpu.launch_func @others::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
      return
    }
  }`;

describe('definition and references', () => {
  it('of a value stay in its scope', () =>
    navigate(`
      func.func @f(⟦%__proto__⟧: f32) -> f32 {
        %y = arith.addf «%__proto__», «%__proto__» : f32
        return %y : f32
      }
      func.func @g(%__proto__: f32) -> f32 { return %__proto__ : f32 }`));

  it('of a block argument', () =>
    navigate(`
      func.func @f(%x: i1) -> i1 {
        cf.br ^next(%x : i1)
      ^next(⟦%y⟧: i1):
        return «%y» : i1
      }`));

  it('of a result group, and of one result in it', () => {
    navigate('⟦%‸r⟧:2 = "a.b"() : () -> (i1, i8)\n"a.c"(«%r»#0, «%r»#1) : (i1, i8) -> ()');
    navigate('⟦%r⟧:2 = "a.b"() : () -> (i1, i8)\n"a.c"(%r#0, «%r»#1‸) : (i1, i8) -> ()');
  });

  it('of a block stay in its region', () =>
    navigate(`
      func.func @f(%c: i1) {
        cf.cond_br %c, «^loop», ^exit
      ⟦^loop⟧:
        scf.execute_region {
          cf.br ^loop
        ^loop:
          scf.yield
        }
        cf.br «^loop»
      ^exit:
        return
      }`));

  it('of an alias stay in its chunk', () =>
    navigate(`⟦!row⟧ = memref<4xf32>
!pair = tuple<«!row», i1>
func.func private @f(«!row»)
// -----
!row = i1
func.func private @f(!row)`));

  it('of a location alias that is defined last', () =>
    navigate('"a.b"() : () -> () loc(«#here»)\n⟦#here⟧ = loc("a":1:1)'));

  it('of each half of a kernel reference', () => {
    navigate(launching('⟦@kernels⟧', '@k', '«@kernels»::@k'));
    navigate(launching('@kernels', '⟦@k⟧', '@kernels::«@k»'));
  });

  it('of a symbol in generic form', () =>
    navigate(`
      "func.func"() <{function_type = () -> (), sym_name = ⟦"f"⟧}> ({
        "func.call"() <{callee = «@f»}> : () -> ()
        "func.return"() : () -> ()
      }) : () -> ()`));

  it('through ops of an unknown dialect', () => {
    navigate('tt.func @f(⟦%p⟧: !tt.ptr<f32>) {\n  %v = tt.load «%p» : !tt.ptr<f32>\n  tt.return\n}');
    navigate('tt.func ⟦@f⟧() {\n  tt.call «@f»() : () -> ()\n  tt.return\n}');
  });

  it('around a syntax error and in an unclosed region', () =>
    navigate(`
      func.func @f(%x: f32) {
        ⟦%y⟧ = arith.addf %x, : f32
        %z = arith.mulf «%y», «%y» : f32`));

  it('of a kernel whose header is half typed', () =>
    navigate(`
      gpu.module @m {
        gpu.func ⟦@k⟧(%x: f32, ) kernel {
          gpu.return
        }
      }
      "a.b"() {kernel = @m::«@k»} : () -> ()`));

  it('are absent for an undefined name and between names', () => {
    navigate('"a.b"(%‸x) : (i1) -> ()');
    navigate('"a.b"() {callee = @‸f} : () -> ()');
    navigate('"a.b"() ‸: () -> ()');
    navigate('‸');
  });
});
