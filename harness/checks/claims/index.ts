import type { Check } from "../check.ts";
import { onWholeLedger } from "../delivery/index.ts";
import { absentCheck, executionCheck, identityCheck, sizesCheck, statusCheck, timingsCheck } from "./records.ts";
import { requestsCheck } from "./requests.ts";
import { capabilitiesCheck, commandsCheck, dropsCheck, healthCheck, retentionCheck, sequenceCheck } from "./writer.ts";

export const claimsChecks: Check[] = [
  identityCheck,
  statusCheck,
  executionCheck,
  sizesCheck,
  absentCheck,
  timingsCheck,
  requestsCheck,
  capabilitiesCheck,
  dropsCheck,
  healthCheck,
  sequenceCheck,
  retentionCheck,
  commandsCheck,
].map(onWholeLedger);
