name: receipts
version: 0.1.0
description: One redacted, local receipt for each tool outcome, and the /receipts command.
