"""WTForms forms. They turn taps into the same JSON that the API takes."""
