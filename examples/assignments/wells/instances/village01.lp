size(5).

house(2,1).
house(4,1). house(4,4). house(4,5).
house(5,2).

row_count(1,0). column_count(1,2).
row_count(2,0). column_count(2,0).
row_count(3,2). column_count(3,1).
row_count(4,0). column_count(4,1).
row_count(5,3). column_count(5,1).
