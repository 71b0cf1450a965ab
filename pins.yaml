pins:
  - name: 0.19.0
    pypi: hermes-agent==0.19.0
    lock: locks/hermes-agent-0.19.0.txt
    dispatcher: inline

  - name: 0.20.1
    git: &upstream https://github.com/NousResearch/hermes-agent
    commit: f80f453ae0679347e38abc917c7f94f717bf96c5
    dispatcher: inline

  - name: 0.20.6
    git: *upstream
    commit: 5fc308a70719a83cccdbba4c0e39c23f5a8239d5
    like: 0.20.1
    dispatcher: latch

  - name: 0.21.0
    git: *upstream
    commit: 29112bef099274229cadff79cdff7bf7b99c4b77
    like: 0.20.6

  - name: 0.21.5
    git: *upstream
    commit: f97608f178d1ffeca59860195ab7da295f7c8e5f
    like: 0.20.1
    dispatcher: per-call
