size(7).

house(2,1). house(2,5). house(2,7).
house(3,6).
house(4,2).
house(5,4).
house(7,3). house(7,5). house(7,7).

row_count(1,3). column_count(1,2).
row_count(2,0). column_count(2,1).
row_count(3,1). column_count(3,1).
row_count(4,1). column_count(4,0).
row_count(5,1). column_count(5,3).
row_count(6,2). column_count(6,0).
row_count(7,1). column_count(7,2).
