// TODO: show the saved books, and add one when the form is submitted
