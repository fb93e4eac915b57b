"""Characters of GURPS Character Assistant 5."""
