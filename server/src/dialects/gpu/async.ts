/** `!gpu.async.token`, and the `async [%token, ...]` that starts an op which can run on a stream. */
import { dialectType, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

export function registerAsync(dialect: DialectBuilder): void {
  dialect.type('gpu.async.token', { parse: asyncTokenType });
  dialect.directive('AsyncDependencies', (parser, token, dependencies) => {
    if (acceptAsync(parser)) token.types = [asyncTokenType()];
    dependencies.operands = parseDependencies(parser);
  });
}

export const asyncTokenType = (): Type => dialectType('gpu.async.token');

export function acceptAsync(parser: OpParser): boolean {
  if (parser.isKeyword('async') && parser.draft.boundResults === 0) {
    parser.failCustom("needs to be named when marked 'async'", {
      hint: `It gives a token: write '%token = ${parser.draft.op.name} async'.`,
    });
  }
  return parser.acceptKeyword('async');
}

export const parseDependencies = (parser: OpParser): Use[] => (parser.is('[') ? parser.operandList('[') : []);
