allow: { content: [prompt, child_goal] }
