import assert from 'node:assert/strict';
import { analyse, check } from '../support/check';
import { replace } from '../support/kernels';

describe('llvm ops that refer to others', () => {
  it('checks block tags and their addresses', () => {
    check(`
      llvm.func @early() {
        %0 = llvm.blockaddress <function = @f, tag = <id = 2>> : !llvm.ptr
        %1 = llvm.blockaddress <function = @f, tag = <id = 3>> : !llvm.ptr // error: expects an existing block label
        llvm.blocktag <id = 2>
        llvm.return
      }
      llvm.func @f() {
        llvm.blocktag <id = 2>
        llvm.br ^next
      ^next:
        llvm.blocktag <id = 2> // error: duplicate block tag '2' in the same function
        llvm.return
      }`);
  });

  it('follows edits to a tag', () => {
    let text = `
      llvm.func @f() {
        llvm.blocktag <id = 1>
        llvm.blocktag <id = 2>
        llvm.return
      }
      llvm.func @g() {
        %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
        llvm.return
      }`;
    const analysis = analyse(text);
    const countAfter = (from, to) => {
      replace(analysis, text, from, to);
      text = text.replace(from, to);
      analysis.finish();
      return analysis.diagnostics().length;
    };
    assert.equal(countAfter('<id = 1>', '<id = 2>'), 2);
    assert.equal(countAfter('<id = 2>', '<id = 1>'), 0);
  });

  it('checks local equivalents and resolvers, through aliases', () => {
    const alias = (name, target) =>
      `llvm.mlir.alias external @${name} : i32 { %0 = llvm.mlir.addressof @${target} : !llvm.ptr llvm.return %0 : !llvm.ptr }`;
    check(`
      llvm.func @f() {
        %0 = llvm.dso_local_equivalent @f : !llvm.ptr
        %1 = llvm.dso_local_equivalent @to_code : !llvm.ptr
        %2 = llvm.dso_local_equivalent @absent : !llvm.ptr // error: must reference a global defined by 'llvm.func'
        %3 = llvm.dso_local_equivalent @to_data : !llvm.ptr // error: must reference an alias to a function
        %4 = llvm.dso_local_equivalent @weak : !llvm.ptr // error: 'extern_weak' linkage not allowed
        llvm.return
      }
      llvm.func extern_weak @weak()
      llvm.mlir.global @data(0 : i32) : i32
      ${alias('to_code', 'f')}
      ${alias('to_data', 'data')}
      llvm.mlir.ifunc external @a : !llvm.func<void ()>, !llvm.ptr @to_data // error: must have a function resolver
      llvm.mlir.ifunc external @b : !llvm.func<void ()>, !llvm.ptr @to_code // error: resolver must return a pointer`);
  });

  it("checks an alias's address space, and that a constructor has a body", () => {
    check(`
      llvm.mlir.global @shared() {addr_space = 3 : i32} : i32
      llvm.mlir.alias external @a : i32 {
        %0 = llvm.mlir.addressof @shared : !llvm.ptr<3>
        llvm.return %0 : !llvm.ptr<3>
      }
      llvm.func @f() {
        %0 = llvm.mlir.addressof @a : !llvm.ptr<3>
        %1 = llvm.mlir.addressof @a : !llvm.ptr // error: pointer address space must match
        llvm.return
      }
      llvm.func @empty() {}
      llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]
      llvm.mlir.global_dtors dtors = [@empty], priorities = [0 : i32], data = [#llvm.zero] // error: does not have a definition`);
  });

  it('gives a named struct one body', () => {
    check(`
      !pair = !llvm.struct<"pair", (i32, f32)>
      llvm.func @a(!pair, !llvm.array<2 x struct<"pair", (i32, f32)>>)
      llvm.func @b(!llvm.struct<"pair", (i32, f64)>) // error: identified type already used with a different body
      llvm.func @c(!llvm.struct<"pair", opaque>) // error: redeclaring defined struct as opaque
      llvm.func @d(!llvm.struct<"x", (struct<"y", (struct<"x">)>)>, !llvm.struct<"y", (struct<"x", (struct<"y">)>)>)
      // -----
      llvm.func @b(!llvm.struct<"pair", (i32, f64)>)`);
  });

  it('checks where an exception lands, and its type', () => {
    check(`
      llvm.func @g()
      llvm.func @f() attributes {personality = @g} {
        llvm.invoke @g() to ^done unwind ^done : () -> () // error: should be a llvm.landingpad operation
      ^done:
        llvm.return
      }
      llvm.func @h(%other: i64) attributes {personality = @g} { // error: 'llvm.resume' should have a consistent input type
        llvm.invoke @g() to ^done unwind ^caught : () -> ()
      ^caught:
        %0 = llvm.landingpad cleanup : i32
        llvm.resume %other : i64
      ^done:
        llvm.return
      }`);
  });
});
