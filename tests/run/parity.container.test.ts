import { testParity } from "./parity.ts";

testParity("in a container", { isolation: "container" });
