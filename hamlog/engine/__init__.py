"""The rules of Hamsterbacke, each written once. Nothing here reads or writes anything."""
