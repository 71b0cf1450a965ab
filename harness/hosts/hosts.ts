import type { PinRecord } from "../evidence/evidence.ts";
import { hermesHost } from "./hermes.ts";
import type { HostKind } from "./host.ts";

export const HOSTS: Record<PinRecord["host"], HostKind> = { hermes: hermesHost, synthetic: hermesHost };
