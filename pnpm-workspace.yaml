packages:
  - packages/*
  - packages/adapters/*
  - apps/*
  - examples
  - bench
  - scripts

# Scripts run on the `node` in devDependencies, so engines are checked against it and not against the Node that starts pnpm.
nodeVersion: 24.18.1

# Checking the age of every locked version adds ten seconds to a first install. CI does it, for each change.
trustLockfile: true

# Only the benchmark uses it. From 13 on it ships its binaries, so nothing is compiled.
overrides:
  better-sqlite3: ^13.2.0

allowBuilds:
  node: true
  pnpm: true
  protobufjs: false

permissions:
  ai:
    skills: false
  tsdown:
    skills: false
