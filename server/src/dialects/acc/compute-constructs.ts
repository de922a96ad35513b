/** `acc.parallel`, `acc.serial` and `acc.kernels`. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { verifySingleRunFlow } from './control-flow';
import {
  ASYNC,
  clause,
  verifyGroupPerDeviceType,
  verifyOperandPerDeviceType,
  verifyQueueClausesAgree,
  WAIT,
} from './device-types';
import type { Edition } from './editions';
import { MAPPED_DATA, verifyDataOperands } from './operand-sources';
import { verifyPrivatizedOperands } from './privatization';

const NUM_GANGS = clause('num_gangs', 'numGangs');
const NUM_WORKERS = clause('num_workers', 'numWorkers');
const VECTOR_LENGTH = clause('vector_length', 'vectorLength');
const GANG_DIMENSIONS = 3;

export function registerComputeConstructs(dialect: DialectBuilder, edition: Edition): void {
  dialect.op(['acc.parallel', 'acc.serial'], {
    verify(verifier) {
      verifyPrivatizedOperands(verifier, edition);
      verifyLaunchClauses(verifier, edition);
      verifySingleRunFlow(verifier);
    },
  });
  dialect.op('acc.kernels', { verify: (verifier) => verifyLaunchClauses(verifier, edition) });
}

function verifyLaunchClauses(verifier: Verifier, edition: Edition): void {
  if (edition.hasDeviceTypes) verifyDeviceTypes(verifier, edition);
  else if (verifier.op.operandGroup(NUM_GANGS.operands).length > GANG_DIMENSIONS) {
    verifier.fail(`num_gangs expects a maximum of ${GANG_DIMENSIONS} values`);
  }
  verifyDataOperands(verifier, MAPPED_DATA);
}

function verifyDeviceTypes(verifier: Verifier, edition: Edition): void {
  // `acc.serial` has no sizes, so attributes of these names mean nothing on it.
  if (verifier.op.definition?.declares(NUM_GANGS.operands)) {
    verifyGroupPerDeviceType(verifier, NUM_GANGS, edition, GANG_DIMENSIONS);
  }
  verifyGroupPerDeviceType(verifier, WAIT, edition);
  verifyOperandPerDeviceType(verifier, NUM_WORKERS);
  verifyOperandPerDeviceType(verifier, VECTOR_LENGTH);
  verifyOperandPerDeviceType(verifier, ASYNC);
  verifyQueueClausesAgree(verifier, edition);
}
