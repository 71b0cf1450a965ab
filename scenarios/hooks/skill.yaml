title: The model writes a skill, and then loads it
for: ["hook:on_skill_lifecycle"]
other_content: true
steps:
  - turn:
      replies:
        - calls:
            - fixture:
                tool: skill_manage
                args:
                  action: create
                  name: notes
                  content: "---\nname: notes\ndescription: Take notes.\n---\n\n{file_content}\n"
        - calls:
            - fixture: { tool: skill_view, args: { name: notes } }
