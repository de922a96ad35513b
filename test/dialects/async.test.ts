import { checkBody } from '../support/body';
import { check } from '../support/check';

describe('async', () => {
  it('types the payloads of tasks', () => {
    checkBody(
      '%ready: !async.token, %in: !async.value<f32>',
      `
      %done, %out = async.execute [%ready] (%in as %x: !async.value<f32>) -> !async.value<f32> {
        arith.addi %x, %x : i32 // error: expects different type
        async.yield %x : f32
      }
      async.execute -> !async.value<i8> { // error: It must yield 'i8'
        async.yield %in : !async.value<f32>
      }
      async.await %done : !async.token
      %y = async.await %out : !async.value<f32>
      arith.negf %y : f32
      "async.await"(%out) : (!async.value<f32>) -> i8 // error: result type 'i8' does not match async value type 'f32'`,
    );
  });

  it('checks what a function returns', () => {
    check(`
      async.func private @plain() -> i8 // error: result type must be async value type or async token type
      async.func @good(%x: i8) -> (!async.token, !async.value<i8>) {
        async.return %x : i8
      }
      async.func @bad(%x: i8) -> !async.value<f32> {
        async.return %x : i8 // error: It must return 'f32'
      }`);
  });

  it('matches a call with its function', () => {
    check(`
      async.func private @task(i32) -> !async.token
      func.func @f(%n: i32) {
        %0 = async.call @task(%n) : (i32) -> !async.token
        %1 = async.call @task() : () -> !async.token // error: incorrect number of operands for callee
        async.call @f(%n) : (i32) -> () // error: 'f' does not reference a valid async function
        return
      }`);
  });
});
