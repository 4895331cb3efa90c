#!lua
-- With that first line, Redis refuses to run a script wherever it would refuse a write.
return 1
