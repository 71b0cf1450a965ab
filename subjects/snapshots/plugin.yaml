name: snapshots
version: 0.1.0
description: Keeps each outbound model request, content included, in an owner-only SQLite file per profile.
