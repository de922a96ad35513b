import assert from 'node:assert/strict';
import { attribute, code, combined, dag, def, importOp, importToy, op, toy, type } from './tablegen';

const typePredicate = (condition, ...others) =>
  importOp({ arguments: dag({ x: type(condition) }) }, ...others).operands[0].constraint.predicate;
const attributePredicate = (condition) =>
  importOp({ arguments: dag({ x: attribute(condition) }) }).attributes[0].constraint.predicate;
const traitPredicate = (classes, fields) =>
  importOp({ traits: [def(`PredTrait ${classes}`, fields)] }).predicateTraits[0].predicate;

const f32 = { kind: 'float', name: 'f32' };
const index = { kind: 'builtinType', name: 'index' };

describe('importing type constraints', () => {
  for (const [condition, expected] of [
    ['$_self.isF32()', f32],
    ['::llvm::isa<::mlir::IndexType>($_self)', index],
    ['$_self.isa<::mlir::IndexType>()', index],
    ['isa<::mlir::Float8E4M3FNType>($_self)', { kind: 'float', name: 'f8E4M3FN' }],
    ['$_self.isUnsignedInteger(8)', { kind: 'integer', width: 8, signedness: 'unsigned' }],
    ['::llvm::cast<::mlir::VectorType>($_self).getRank()\n > 0', { kind: 'rank', min: 1 }],
    ['$_self.cast<ShapedType>().getNumElements() <= 4', { kind: 'elementCount', max: 4 }],
    ['isa<::mlir::gpu::AsyncTokenType>($_self)', { kind: 'dialectType', name: 'gpu.async.token' }],
    ['!$_self.isF32() && true', { kind: 'not', predicate: f32 }],
  ] as const) {
    it(`translates ${JSON.stringify(condition)}`, () => assert.deepEqual(typePredicate(condition), expected));
  }

  it('follows nested containers down to the element', () => {
    const elementOf = (predicate) =>
      combined('Concat', [combined('SubstLeaves', [predicate], { pattern: '$_self', replacement: 'elementType' })], {
        prefix: '[](::mlir::Type elementType) { return ',
        suffix: '; }(::llvm::cast<::mlir::ShapedType>($_self).getElementType())',
      });
    const scalar = combined('Or', [code('$_self.isF32()'), code('$_self.isIndex()')]);
    assert.deepEqual(typePredicate(elementOf(elementOf(scalar))), {
      kind: 'element',
      predicate: { kind: 'element', predicate: { kind: 'or', of: [f32, index] } },
    });
  });

  it("tells a dialect's class from the builtin one of the same name", () => {
    const own = def('AttrOrTypeDef TypeDef', { dialect: toy, mnemonic: 'int', cppClassName: 'IntegerType' });
    assert.deepEqual(typePredicate('isa<::mlir::IntegerType>($_self)', own), { kind: 'integer' });
    assert.deepEqual(typePredicate('isa<::mlir::toy::IntegerType>($_self)', own), {
      kind: 'dialectType',
      name: 'toy.int',
    });
  });

  it('keeps what it understands beside what it does not, and reports the latter', () => {
    const dialect = importToy([op('odd', { arguments: dag({ x: type('$_self.isF32() || isOdd($_self)') }) })]);
    assert.deepEqual(dialect.ops[0].operands[0].constraint.predicate, { kind: 'or', of: [f32, { kind: 'unknown' }] });
    assert.deepEqual(dialect.untranslated, [{ owner: 'toy.odd', code: 'isOdd($_self)' }]);
  });

  it('does not split a conditional expression at its `&&`', () => {
    assert.deepEqual(typePredicate('isOdd($_self) ? true : $_self.isF32() && $_self.isF32()'), { kind: 'unknown' });
  });
});

describe('importing attribute constraints', () => {
  for (const [condition, expected] of [
    ['::llvm::cast<::mlir::IntegerAttr>($_self).getInt() >= -2', { kind: 'value', min: -2 }],
    ['::llvm::is_contained({4, 8}, cast<IntegerAttr>($_self).getInt())', { kind: 'oneOf', values: [4, 8] }],
    ['$_self.cast<StringAttr>().getValue() == "a || b"', { kind: 'oneOf', values: ['a || b'] }],
    ['!$_self || cast<DenseArrayAttr>($_self).size() == 3', { kind: 'count', min: 3, max: 3 }],
    ['isa<IndexType>(cast<IntegerAttr>($_self).getType())', { kind: 'typeOf', predicate: index }],
    ['isa<IndexType>(cast<TypeAttr>($_self).getValue())', { kind: 'typeValue', predicate: index }],
    [
      '::llvm::all_of(cast<ArrayAttr>($_self), [&](::mlir::Attribute attr) { return attr && (isa<UnitAttr>(attr)); })',
      { kind: 'each', predicate: { kind: 'builtinAttribute', name: 'unit' } },
    ],
  ] as const) {
    it(`translates ${condition}`, () => assert.deepEqual(attributePredicate(condition), expected));
  }
});

describe('importing predicate traits', () => {
  const elementMatch = { lhs: 'a', rhs: 'b', transformer: '::llvm::cast<MemRefType>($_self).getElementType()' };

  it('names the transform of a type match', () => {
    assert.deepEqual(
      traitPredicate('TypesMatchWith', { ...elementMatch, predicate: code('std::equal_to<>()(x, y)') }),
      {
        kind: 'typesMatch',
        from: 'a',
        to: 'b',
        transform: 'elementType',
      },
    );
  });

  it('does not take another comparison for equality', () => {
    const fields = { ...elementMatch, predicate: code('areCompatible(x, y)') };
    assert.equal(traitPredicate('TypesMatchWith', fields).transform, 'unknown');
  });

  it('reads values by name and by position', () => {
    const condition = '$a.getType().isF32() || getElementTypeOrSelf($_op.getResult(0)) == getElementTypeOrSelf($a)';
    assert.deepEqual(traitPredicate('PredOpTrait', { predicate: code(condition) }), {
      kind: 'or',
      of: [
        { kind: 'typeIs', value: 'a', predicate: f32 },
        { kind: 'allMatch', aspect: 'elementType', values: [{ result: 0 }, 'a'] },
      ],
    });
  });
});
