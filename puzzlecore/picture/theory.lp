% The grammar of &display{ shape, key=value, ... ; ... }.
% clingo reads x=-5 with the single operator =-, and leaves arithmetic in theory atoms to us.
#theory display {
    attribute {
        -  : 3, unary;
        *  : 2, binary, left;   / : 2, binary, left;   \ : 2, binary, left;
        +  : 1, binary, left;   - : 1, binary, left;
        =  : 0, binary, left;   =- : 0, binary, left
    };
    &display/0 : attribute, head
}.
