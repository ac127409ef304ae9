"""What the laptop can ask of the app. Each module has `answer(app, value)`, and is imported when asked."""
