import type { Check } from "../check.ts";
import { ledgerCheck } from "./ledger.ts";
import { stateCheck } from "./state.ts";

export const reconcileChecks: Check[] = [stateCheck, ledgerCheck];
