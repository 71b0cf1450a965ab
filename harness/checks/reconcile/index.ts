import type { Check } from "../check.ts";
import { onWholeLedger } from "../delivery/index.ts";
import { ledgerCheck } from "./ledger.ts";
import { stateCheck } from "./state.ts";

export const reconcileChecks: Check[] = [stateCheck, onWholeLedger(ledgerCheck)];
