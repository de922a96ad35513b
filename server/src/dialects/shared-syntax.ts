/** Dialects that are checked by their tables alone, and need only a directive or a type that many of their ops use. */
import { denseArrayAttribute } from '../ir/attributes';
import { I64 } from '../ir/types';
import { parseDimensionList } from '../syntax/builtin/types';
import type { RegisterDialect } from './builder';
import { registerIndexListDirectives } from './common/index-list';

export const registerEmitC: RegisterDialect = (dialect) => {
  dialect.type('emitc.array', {
    parse(parser) {
      parser.expect('<');
      parseDimensionList(parser, false);
      parser.type();
      parser.expect('>');
      return undefined;
    },
  });
};

export const registerIrdl: RegisterDialect = (dialect) => {
  dialect.directive('SingleBlockRegion', (parser, body) => {
    const region = parser.is('{') ? parser.readRegion() : parser.absentRegion();
    region.alwaysHasBlock = true;
    body.regions = [region];
  });
};

/** It was called `mesh` before LLVM 22. */
export const registerShard: RegisterDialect = (dialect) => {
  registerIndexListDirectives(dialect);
  dialect.directive('DimensionList', (parser, dimensions) => {
    const isEmpty = parser.accept('[');
    if (isEmpty) parser.expect(']');
    const sizes = isEmpty ? [] : parseDimensionList(parser, true, false);
    if (!isEmpty && sizes.length === 0)
      parser.failCustom('Failed parsing dimension list. Did you mean an empty list? It must be denoted by "[]".');
    dimensions.attribute = denseArrayAttribute(I64, sizes);
  });
};
