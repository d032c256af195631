"""Cards, shoes and their files, the tableau, and the enumerator."""
