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
import { MAPPED_DATA, verifyDataOperands, verifyPrivatizedOperands } from './operand-sources';

const NUM_GANGS = clause('num_gangs', 'numGangs');
const NUM_WORKERS = clause('num_workers', 'numWorkers');
const VECTOR_LENGTH = clause('vector_length', 'vectorLength');
const GANG_DIMENSIONS = 3;

export function registerComputeConstructs(dialect: DialectBuilder): void {
  dialect.op(['acc.parallel', 'acc.serial'], {
    verify(verifier) {
      verifyPrivatizedOperands(verifier);
      verifyLaunchClauses(verifier);
      verifySingleRunFlow(verifier);
    },
  });
  dialect.op('acc.kernels', { verify: verifyLaunchClauses });
}

function verifyLaunchClauses(verifier: Verifier): void {
  // `acc.serial` has no sizes, so attributes of these names mean nothing on it.
  if (verifier.op.definition?.declares(NUM_GANGS.operands)) {
    verifyGroupPerDeviceType(verifier, NUM_GANGS, GANG_DIMENSIONS);
  }
  verifyGroupPerDeviceType(verifier, WAIT);
  verifyOperandPerDeviceType(verifier, NUM_WORKERS);
  verifyOperandPerDeviceType(verifier, VECTOR_LENGTH);
  verifyOperandPerDeviceType(verifier, ASYNC);
  verifyQueueClausesAgree(verifier);
  verifyDataOperands(verifier, MAPPED_DATA);
}
